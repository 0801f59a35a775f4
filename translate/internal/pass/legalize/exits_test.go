package legalize_test

import (
	"strings"
	"testing"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/pass/legalize"
	"github.com/shadergen/shadergen/translate/internal/pass/tidy"
	"github.com/shadergen/shadergen/translate/internal/testing/passtest"
)

// checkJumps fails if a jump passes a loop or a switch.
func checkJumps(t *testing.T, block *ir.Block, loop *ir.Instr) {
	for _, in := range block.Instrs {
		if in.Op == ir.OpScope || in.Target != nil && in.Target != loop {
			t.Fatalf("a %v is left that no target has", in.Op)
		}
		inner := loop
		if in.Op == ir.OpLoop || in.Op == ir.OpSwitch {
			inner = in
		}
		for _, b := range in.Blocks {
			checkJumps(t, b, inner)
		}
	}
}

func TestExitsKeepMeaning(t *testing.T) {
	var switches, posts int
	for seed := range 500 {
		p := passtest.RandomFlow(seed)
		m := p.Clone()
		pass.Run(m, legalize.Exits, tidy.Switches(tidy.LongSwitch), legalize.Chains)
		checkJumps(t, m.Entry().Body, nil)
		p.Check(t, m, p.Interpret(t, m))
		for in := range m.All() {
			if in.Op == ir.OpSwitch {
				switches++
			} else if in.Op == ir.OpLoop && len(in.Blocks) == 2 {
				posts++
			}
		}
	}
	if switches < 50 || posts < 50 {
		t.Errorf("only %d switches and %d post statements were made", switches, posts)
	}
}

func TestExitsNeedNoFlagForCommonCode(t *testing.T) {
	p := passtest.New(1)
	out := p.Slice("out", ir.Uint, passtest.Word, nil)
	is := func(x *ir.Instr, c uint32) *ir.Instr { return p.Binary(ir.OpEq, x, p.Uint(c)) }
	p.For(p.Uint(0), p.Uint(4), p.Uint(1), func(i *ir.Instr) {
		p.Nest(ir.OpScope, func(body *ir.Instr) {
			p.Nest(ir.OpScope, func(inlined *ir.Instr) {
				p.If(is(i, 1), func() { p.Jump(ir.OpBreak, inlined) }, nil)
				p.Store(out, i, i)
			})
			p.If(is(i, 2), func() { p.Jump(ir.OpBreak, body) }, nil)
			p.Nest(ir.OpLoop, func(*ir.Instr) { p.If(is(p.Load(out, i), 3), func() { p.Jump(ir.OpBreak, body) }, nil) })
		})
	})
	pass.Run(p.Module, legalize.Exits)
	const want = `
  var $i u32
  store $i 0u
  loop %0 {
    %1 u32 = load $i
    %2 bool = ge %1, 4u
    if %2 {
      break %0
    }
    %3 bool = ne %1, 1u
    if %3 {
      store $out[%1?] %1
    }
    %4 bool = eq %1, 2u
    if %4 {
      continue %0
    }
    loop %5 {
      %6 u32 = load $out[%1?]
      %7 bool = eq %6, 3u
      if %7 {
        break %5
      }
    }
  } continuing {
    %8 u32 = load $i
    %9 u32 = add! %8, 1u
    store $i %9
  }
}
`
	if got := p.String(); !strings.HasSuffix(got, "{"+want) {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func TestSwizzles(t *testing.T) {
	p := passtest.New(1)
	v, vec4 := p.Load(p.BuiltinInput(ir.GlobalID)), ir.Vector(ir.Uint, 4)
	x, y, z := p.Extract(v, 0), p.Extract(v, 1), p.Extract(v, 2)
	local := p.Func.NewLocal("v", vec4)
	p.Store(local, p.Construct(vec4, x, y, z, p.Uint(1)))
	p.Store(local, p.Construct(vec4, z, y, x, x))
	p.Store(local, p.Construct(vec4, x, p.Uint(1), z, y))
	pass.Run(p.Module, tidy.Swizzles)
	const want = `
  %0 u32x3 = load $global_id
  %1 u32 = extract.0 %0
  %2 u32x4 = construct %0, 1u
  store $v %2
  %3 u32x4 = swizzle.zyxx %0
  store $v %3
  %4 u32x2 = swizzle.zy %0
  %5 u32x4 = construct %1, 1u, %4
  store $v %5
}
`
	if got := p.String(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}
