package cpu

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxWorkgroup is far beyond any device.
const maxWorkgroup = 1 << 16

// Dispatch runs x by y by z workgroups of cs on r, and returns when they are done.
// A panic comes back as a [*PanicError], and a barrier that some of a workgroup miss as an error.
func Dispatch[R any](d *Device, cs shader.Compute[R], r *R, x, y, z int) error {
	dev, err := d.settings()
	if err != nil {
		return err
	}
	if _, err := job.NewDispatch(&cs.Module, r, x, y, z); err != nil {
		return err
	}
	groups := gpu.UV3(uint32(x), uint32(y), uint32(z))
	size := gpu.UV3(cs.WorkgroupSize[0], cs.WorkgroupSize[1], cs.WorkgroupSize[2])
	switch {
	case cs.Func == nil:
		return fmt.Errorf("%s has no Go function", cs.Name)
	case volume(size) == 0 || volume(size) > maxWorkgroup:
		return fmt.Errorf("%s: a workgroup cannot be %s", cs.Name, triple(size))
	case volume(groups) > math.MaxInt32:
		return fmt.Errorf("%s: %s workgroups are too many", cs.Name, triple(groups))
	}

	r, restore, err := clipSlices(&cs.Module, orZero(r))
	if err != nil {
		return fmt.Errorf("%s: %w", cs.Name, err)
	}
	defer restore()

	// Copy the resources before any worker can write them.
	copies := make(chan *private[R], dev.Workers)
	for len(copies) < dev.Workers {
		p, err := newPrivate(&cs.Module, r)
		if err != nil {
			return fmt.Errorf("%s: %w", cs.Name, err)
		}
		copies <- p
		if len(p.moved) > 0 {
			dev.Workers = 1 // every workgroup must see the same values, so one copy serves them in turn
		}
	}
	return parallel(dev.Workers, x*y*z, func() worker {
		p := <-copies
		g := newWorkgroup(cs.Name, size, groups, dev.SubgroupSize, func(id gpu.Invocation) { cs.Func(p.r, id) })
		return computeWorker[R]{g, p}
	})
}

func volume(v gpu.UVec3) float64 { return float64(v.X) * float64(v.Y) * float64(v.Z) }

func triple(v gpu.UVec3) string { return fmt.Sprintf("(%d, %d, %d)", v.X, v.Y, v.Z) }

// unflatten returns the ith cell of a grid, with X varying fastest.
func unflatten(i int, size gpu.UVec3) gpu.UVec3 {
	return gpu.UV3(uint32(i)%size.X, uint32(i)/size.X%size.Y, uint32(i)/size.X/size.Y)
}

type computeWorker[R any] struct {
	group     *workgroup
	resources *private[R]
}

func (w computeWorker[R]) do(job int) error {
	for _, v := range w.resources.shared {
		v.SetZero()
	}
	return w.group.run(job)
}

func (w computeWorker[R]) close() {
	w.group.close()
	for _, m := range w.resources.moved {
		m.original.Set(m.own)
	}
}

// A workgroup runs one workgroup after another.
type workgroup struct {
	*team
	name               string
	size, groups, here gpu.UVec3
	invocations        []invocation

	subgroupSize int
	offered      []uint32 // by each lane that waits at an exchange
	values       []uint32 // of the exchange that is being made
	active       uint64
}

// An invocation is what a gpu.Invocation calls.
type invocation struct {
	g     *workgroup
	lane  int
	local gpu.UVec3
}

func newWorkgroup(name string, size, groups gpu.UVec3, subgroupSize int, body func(gpu.Invocation)) *workgroup {
	n := int(volume(size))
	g := &workgroup{name: name, size: size, groups: groups, subgroupSize: subgroupSize, offered: make([]uint32, n)}
	for i := range n {
		g.invocations = append(g.invocations, invocation{g, i, unflatten(i, size)})
	}
	g.team = newTeam(n, func(i int) {
		in := &g.invocations[i]
		body(gpu.Invocation{Global: g.global(i), Local: in.local, Group: g.here, Groups: groups, LocalIndex: uint32(i)}.Attach(in))
	})
	return g
}

func (g *workgroup) global(lane int) gpu.UVec3 {
	return g.here.Mul(g.size).Add(g.invocations[lane].local)
}

func (in *invocation) Barrier() { in.g.wait(in.lane, atBarrier) }

func (in *invocation) SubgroupSize() uint32 { return uint32(in.g.subgroupSize) }

func (in *invocation) Subgroup(x uint32) ([]uint32, uint64) {
	in.g.offered[in.lane] = x
	in.g.wait(in.lane, atExchange)
	return in.g.values, in.g.active
}

func (g *workgroup) run(index int) error {
	g.here = unflatten(index, g.groups)
	g.start(0, len(g.lanes))
	for {
		if err := g.fault(); err != nil {
			return err
		}
		if made, err := g.exchange(); err != nil {
			return err
		} else if made {
			continue
		}
		if waiting, err := g.checkBarrier(); !waiting || err != nil {
			return err
		}
		for i := range g.lanes {
			g.lanes[i].progress = nil // all are together again
			g.resume(i)
		}
	}
}

func (g *workgroup) fault() error {
	for i := range g.lanes {
		if e := g.lanes[i].fault; e != nil {
			e.Shader, e.Invocation = g.name, "invocation "+triple(g.global(i))
			return e
		}
	}
	return nil
}

// exchange makes the next exchange of each subgroup in turn, and reports whether there was any.
func (g *workgroup) exchange() (made bool, err error) {
	for first := 0; first < len(g.lanes); first += g.subgroupSize {
		limit := min(first+g.subgroupSize, len(g.lanes))
		if g.active = nextExchange(g.lanes[first:limit]); g.active == 0 {
			continue
		}
		if l := &g.lanes[first+bits.TrailingZeros64(g.active)]; l.progress != nil && wentBackBlind(l.last, l.site) {
			return false, fmt.Errorf("%v: %s: a subgroup has split in a loop, and ordering its lanes needs the source; build without -trimpath", l.site, g.name)
		}
		made = true
		g.values = append(g.values[:0], g.offered[first:limit]...)
		for rest := g.active; rest != 0; rest &= rest - 1 {
			g.resume(first + bits.TrailingZeros64(rest))
		}
	}
	return made, nil
}

// checkBarrier reports whether some lane waits at a barrier, and fails unless all wait at that one.
func (g *workgroup) checkBarrier() (waiting bool, err error) {
	first := 0
	for g.lanes[first].state != atBarrier {
		if first++; first == len(g.lanes) {
			return false, nil
		}
	}
	at := g.lanes[first].site
	for i := range g.lanes {
		l, did := &g.lanes[i], "returned without reaching it"
		if l.state == atBarrier {
			if l.site == at {
				continue
			}
			did = "waits at a different call, " + l.site.String()
		}
		return true, fmt.Errorf("%v: %s: invocation %s waits at this Barrier, but %s %s", at, g.name, triple(g.global(first)), triple(g.global(i)), did)
	}
	return true, nil
}
