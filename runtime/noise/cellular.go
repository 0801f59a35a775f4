package noise

import "github.com/shadergen/shadergen/runtime/gpu"

// A Cell says where a point lies among scattered sites, one to each cell of a grid.
type Cell struct {
	Nearest float32 // the distance to the nearest site
	Second  float32 // to the next. Second - Nearest is zero on the borders of the Voronoi diagram
	Value   float32 // a random number in [-1, 1) that belongs to the nearest site
}

// jitter is how far a site strays from the middle of its cell along each axis. With more, one of the
// two nearest in the plane could lie beyond the neighbouring cells, and the noise would have seams.
const jitter = 1.0 / 3

// Cellular2 is Worley's noise.
func Cellular2(p gpu.Vec2) Cell {
	cell := p.Floor()
	k, f := key2(cell), p.Sub(cell).SubScalar(0.5)
	s := newSearch()
	for y := int32(-1); y <= 1; y++ {
		for x := int32(-1); x <= 1; x++ {
			at := k + key(x)*stepX + key(y)*stepY
			site := at.point2().Scale(jitter / extent2).Add(gpu.IV2(x, y).Vec())
			s = s.with(at, site.Sub(f).LenSq())
		}
	}
	return s.cell()
}

// Cellular3 is [Cellular2] in space.
func Cellular3(p gpu.Vec3) Cell {
	cell := p.Floor()
	k, f := key3(cell), p.Sub(cell).SubScalar(0.5)
	s := newSearch()
	for z := int32(-1); z <= 1; z++ {
		for y := int32(-1); y <= 1; y++ {
			for x := int32(-1); x <= 1; x++ {
				at := k + key(x)*stepX + key(y)*stepY + key(z)*stepZ
				site := at.point3().Scale(jitter / extent3).Add(gpu.IV3(x, y, z).Vec())
				s = s.with(at, site.Sub(f).LenSq())
			}
		}
	}
	return s.cell()
}

// A search holds the squares of the two least distances so far, and the site with the least.
type search struct {
	nearest, second float32
	site            key
}

func newSearch() search { return search{nearest: 100, second: 100} }

func (s search) with(site key, squared float32) search {
	return search{
		nearest: gpu.Min(s.nearest, squared),
		second:  gpu.Min(s.second, gpu.Max(s.nearest, squared)),
		site:    gpu.Select(s.site, site, squared < s.nearest),
	}
}

// cell hashes another key than the site's own, whose value would follow the site's position.
func (s search) cell() Cell { return Cell{gpu.Sqrt(s.nearest), gpu.Sqrt(s.second), (^s.site).value()} }
