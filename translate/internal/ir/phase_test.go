package ir

import "testing"

func TestVerifyKnowsThePhase(t *testing.T) {
	const head = "type @S {a u32}\nstorage $out []u32 writable\nstorage $s @S\nfunc Main() {\n%x u32 = load $out[0]\n"
	for _, test := range []struct {
		code      string
		good, bad Phase
	}{
		{"assume 1, 2", 0, AppendsProven},
		{"discard", 0, DiscardsLowered},
		{"%i u32 = within true, %x", 0, InBounds},
		{"store $out[%x?] 1u", 0, InBounds},
		{"%q u32 = div 1u, %x", 0, ExactArithmetic},
		{"%s @S = load $s", 0, LaidOut},
		{"%f f32 = precise add 1f, 2f", RoundingKept, 0},
		{"scope %s {\n}", 0, SimpleJumps},
		{"loop %a {\nloop %b {\nbreak %a\n}\n}", 0, SimpleJumps},
		{"loop %a {\n} continuing {\n}", SimpleJumps, 0},
		{"switch %x case 1u {\n} else {\n}", SwitchesFormed, 0},
		{"loop %a {\nswitch %x case 1u {\nbreak %a\n} else {\n}\n}", SwitchesFormed, SwitchesFormed | SimpleJumps},
	} {
		m, err := Parse(head + test.code + "\n}")
		if err != nil {
			t.Fatal(err)
		}
		if m.Phase = test.good; m.Verify() != nil {
			t.Errorf("%q in phase %q: %v", test.code, m.Phase, m.Verify())
		}
		if m.Phase = test.bad; m.Verify() == nil {
			t.Errorf("%q is accepted in phase %q", test.code, m.Phase)
		}
	}
}
