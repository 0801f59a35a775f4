package cpu

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// maxWorkgroup is far beyond any device.
const maxWorkgroup = 1 << 16

// Dispatch runs x by y by z workgroups of cs on r, and returns when they are done.
// A panic comes back as a [*PanicError], and a barrier that some of a workgroup miss as an error.
func Dispatch[R any](d *Device, cs shader.Compute[R], r *R, x, y, z int) error {
	return device.Dispatch(d, cs, r, device.Groups(x, y, z))
}

func (r goRunner) Dispatch(d *hal.Dispatch) error {
	dev, err := r.settings()
	if err != nil {
		return err
	}
	m := d.Module
	groups, size := gpu.UV3(d.Groups[0], d.Groups[1], d.Groups[2]), gpu.UV3(m.WorkgroupSize[0], m.WorkgroupSize[1], m.WorkgroupSize[2])
	switch {
	case d.Func == nil:
		return fmt.Errorf("%s has no Go function", m.Name)
	case volume(size) == 0 || volume(size) > maxWorkgroup:
		return fmt.Errorf("%s: a workgroup cannot be %s", m.Name, triple(size))
	case volume(groups) > math.MaxInt32:
		return fmt.Errorf("%s: %s workgroups are too many", m.Name, triple(groups))
	}

	// Workers need resources of their own only for workgroup memory. All are made before any worker can write.
	first, err := newInstance(&d.Stage, d.Resources)
	if err != nil {
		return err
	}
	defer first.store()
	count := int(volume(groups))
	workers := min(dev.Workers, count)
	if len(first.shared) > 0 && len(first.written) > 0 {
		workers = min(workers, 1) // every workgroup must see the same values, so one instance serves them in turn
	}
	instances := make(chan *instance, workers)
	for i := range workers {
		in := first
		if i > 0 && len(first.shared) > 0 {
			in, _ = newInstance(&d.Stage, d.Resources) // it has worked once
		}
		instances <- in
	}

	// A job is long enough to hide the cost of taking it, and short enough to keep all workers busy to the end.
	const jobInvocations, jobsPerWorker = 1 << 12, 16
	perJob := max(min(jobInvocations/int(volume(size)), count/(dev.Workers*jobsPerWorker)), 1)
	return parallel(workers, (count+perJob-1)/perJob, func() worker {
		g := &workgroup{name: m.Name, body: d.Func, resources: <-instances, size: size, groups: groups, perJob: perJob, subgroupSize: dev.SubgroupSize}
		g.init()
		return g
	})
}

func volume(v gpu.UVec3) float64 { return float64(v.X) * float64(v.Y) * float64(v.Z) }

func triple(v gpu.UVec3) string { return fmt.Sprintf("(%d, %d, %d)", v.X, v.Y, v.Z) }

// unflatten returns the ith cell of a grid, with X varying fastest.
func unflatten(i int, size gpu.UVec3) gpu.UVec3 {
	return gpu.UV3(uint32(i)%size.X, uint32(i)/size.X%size.Y, uint32(i)/size.X/size.Y)
}

// A workgroup runs one workgroup after another.
type workgroup struct {
	*team
	name         string
	body         func(unsafe.Pointer, gpu.Invocation)
	resources    *instance
	size, groups gpu.UVec3
	ids          []gpu.Invocation // of the workgroup at hand

	perJob     int
	index, end int // the next workgroup, and the one after the job's last

	subgroupSize int
	offered      []uint32 // by each lane that waits at an exchange
	values       []uint32 // of the exchange that is being made
	active       uint64
}

// An invocation is what a gpu.Invocation calls.
type invocation struct {
	g    *workgroup
	lane int
}

func (g *workgroup) init() {
	n := int(volume(g.size))
	g.team, g.ids, g.offered = newTeam(n, g.work), make([]gpu.Invocation, n), make([]uint32, n)
	invocations := make([]invocation, n)
	for i := range n {
		local := unflatten(i, g.size)
		invocations[i] = invocation{g, i}
		g.ids[i] = gpu.Invocation{Global: local, Local: local, Groups: g.groups, LocalIndex: uint32(i)}.Attach(&invocations[i])
	}
}

// advance makes the next workgroup the one at hand.
func (g *workgroup) advance() {
	here := unflatten(g.index, g.groups)
	base, before := here.Mul(g.size), g.ids[0].Group
	for i := range g.ids {
		id := &g.ids[i]
		id.Global.X, id.Group.X = base.X+id.Local.X, here.X
	}
	if here.Y != before.Y || here.Z != before.Z {
		for i := range g.ids {
			id := &g.ids[i]
			id.Global, id.Group = base.Add(id.Local), here
		}
	}
	for _, memory := range g.resources.shared {
		clear(memory)
	}
	g.index++
}

// work starts lanes until there are none left. For as long as none waits, it
// goes straight on to the next workgroup, and spares itself counting them in the team.
func (g *workgroup) work(r *runner) {
	t, body, resources, ids := g.team, g.body, g.resources.r, g.ids
	for lane := 0; ; lane++ {
		switch {
		case t.eventful && !t.take(r):
			return
		case t.eventful:
			lane = r.lane
		case lane < len(ids):
		case g.index == g.end:
			t.next = t.limit
			return
		default:
			g.advance()
			lane = 0
		}
		r.lane = lane
		body(resources, ids[lane]) // only here, since lanes meet by their call stacks
	}
}

func (g *workgroup) global(lane int) gpu.UVec3 { return g.ids[lane].Global }

func (in *invocation) Barrier() { in.g.wait(in.lane, atBarrier) }

func (in *invocation) SubgroupSize() uint32 { return uint32(in.g.subgroupSize) }

func (in *invocation) Subgroup(x uint32) ([]uint32, uint64) {
	in.g.offered[in.lane] = x
	in.g.wait(in.lane, atExchange)
	return in.g.values, in.g.active
}

func (g *workgroup) do(job int) error {
	g.index = job * g.perJob
	for g.end = g.index + min(g.perJob, int(volume(g.groups))-g.index); g.index < g.end; {
		g.reset()
		g.advance()
		g.start(0, len(g.lanes))
		if err := g.complete(); err != nil {
			return err
		}
	}
	return nil
}

// complete takes the lanes that wait to their ends.
func (g *workgroup) complete() error {
	for g.waiting > 0 || g.faulted {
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
	return nil
}

func (g *workgroup) fault() error {
	if !g.faulted {
		return nil
	}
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
	if g.exchanging == 0 {
		return false, nil
	}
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
