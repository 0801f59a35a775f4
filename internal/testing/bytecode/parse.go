// Package bytecode checks shader model 5 bytecode for what no software driver would show. It is for
// tests, and shares no code with the back end that it checks.
//
// Drivers for Windows only ever see what FXC writes, and some crash on other forms that the format allows,
// or on a read of a register that was never written.
package bytecode

import (
	"encoding/binary"
	"errors"
	"strings"
)

// names is indexed by opcode, as in d3d11TokenizedProgramFormat.hpp.
var names = strings.Fields(`
	add and break breakc call callc case continue continuec cut default deriv_rtx deriv_rty discard div dp2 dp3 dp4 else emit
	emitthencut endif endloop endswitch eq exp frc ftoi ftou ge iadd if ieq ige ilt imad imax imin imul ine ineg ishl ishr itof label
	ld ld_ms log loop lt mad min max customdata mov movc mul ne nop not or resinfo ret retc round_ne round_ni round_pi round_z rsq
	sample sample_c sample_c_lz sample_l sample_d sample_b sqrt switch sincos udiv ult uge umul umad umax umin ushr utof xor
	dcl_resource dcl_constant_buffer dcl_sampler dcl_index_range dcl_gs_output_primitive_topology dcl_gs_input_primitive
	dcl_max_output_vertex_count dcl_input dcl_input_sgv dcl_input_siv dcl_input_ps dcl_input_ps_sgv dcl_input_ps_siv dcl_output
	dcl_output_sgv dcl_output_siv dcl_temps dcl_indexable_temp dcl_global_flags - lod gather4 sample_pos sample_info - hs_decls
	hs_control_point_phase hs_fork_phase hs_join_phase emit_stream cut_stream emitthencut_stream interface_call bufinfo
	deriv_rtx_coarse deriv_rtx_fine deriv_rty_coarse deriv_rty_fine gather4_c gather4_po gather4_po_c rcp f32tof16 f16tof32 uaddc
	usubb countbits firstbit_hi firstbit_lo firstbit_shi ubfe ibfe bfi bfrev swapc dcl_stream dcl_function_body dcl_function_table
	dcl_interface dcl_input_control_point_count dcl_output_control_point_count dcl_tess_domain dcl_tess_partitioning
	dcl_tess_output_primitive dcl_hs_max_tessfactor dcl_hs_fork_phase_instance_count dcl_hs_join_phase_instance_count
	dcl_thread_group dcl_unordered_access_view_typed dcl_unordered_access_view_raw dcl_unordered_access_view_structured
	dcl_thread_group_shared_memory_raw dcl_thread_group_shared_memory_structured dcl_resource_raw dcl_resource_structured
	ld_uav_typed store_uav_typed ld_raw store_raw ld_structured store_structured atomic_and atomic_or atomic_xor atomic_cmp_store
	atomic_iadd atomic_imax atomic_imin atomic_umax atomic_umin imm_atomic_alloc imm_atomic_consume imm_atomic_iadd imm_atomic_and
	imm_atomic_or imm_atomic_xor imm_atomic_exch imm_atomic_cmp_exch imm_atomic_imax imm_atomic_imin imm_atomic_umax imm_atomic_umin
	sync dadd dmax dmin dmul deq dge dlt dne dmov dmovc dtof ftod eval_snapped eval_sample_index eval_centroid dcl_gs_instance_count
	abort debug_break - ddiv dfma drcp msad dtoi dtou itod utod`)

// The kinds of register that the checks tell apart.
const (
	temp, input, output, immediate, immediate64, constants, table = 0, 1, 2, 4, 5, 8, 9
)

type instruction struct {
	name       string
	controls   uint32 // the bits of its first token that are not the opcode or the length
	extensions []uint32
	operands   []operand
	rest       []uint32 // of a declaration
}

type operand struct {
	kind       uint32
	selection  string // "none", "one", "mask", "swizzle" or "select"
	components uint32 // a mask of those that it names
	modifier   uint32
	indices    []uint32 // the constant part of each
	indexing   string   // for each index, 'c' for a constant, 'r' for a register, and '+' for both
	relative   []operand
}

var errCutShort = errors.New("the bytecode is cut short")

// A reader takes words. It panics with errCutShort past their end.
type reader []uint32

func (r *reader) take(n uint32) reader {
	if int(n) > len(*r) {
		panic(errCutShort)
	}
	head := (*r)[:n]
	*r = (*r)[n:]
	return head
}

func (r *reader) word() uint32 { return r.take(1)[0] }

// parse returns the declarations and the instructions of a container.
func parse(code []byte) (list []instruction, err error) {
	defer func() {
		if r := recover(); r == errCutShort {
			err = errCutShort
		} else if r != nil {
			panic(r)
		}
	}()
	all := make(reader, len(code)/4)
	binary.Decode(code, binary.LittleEndian, []uint32(all)) // there are enough bytes
	header := all
	header.take(7)
	for _, offset := range header.take(header.word()) {
		chunk := all
		chunk.take(offset / 4)
		if tag := binary.LittleEndian.AppendUint32(nil, chunk.word()); string(tag) != "SHEX" && string(tag) != "SHDR" {
			continue
		}
		program := chunk.take(chunk.word() / 4)
		for program.take(2); len(program) > 0; {
			list = append(list, program.instruction())
		}
		return list, nil
	}
	return nil, errors.New("the container holds no program")
}

func (r *reader) instruction() instruction {
	token := r.word()
	in := instruction{name: "-", controls: token & 0xfff800}
	if op := int(token & 0x7ff); op < len(names) {
		in.name = names[op]
	}
	if in.name == "customdata" {
		r.take(r.word() - 2)
		return in
	}
	body := r.take(token>>24&0x7f - 1)
	for token>>31 != 0 {
		token = body.word()
		in.extensions = append(in.extensions, token&0x3f)
	}
	switch in.name {
	case "dcl_global_flags", "dcl_temps", "dcl_indexable_temp", "dcl_thread_group":
	default:
		for len(body) > 0 && (in.operands == nil || !in.isDeclaration()) {
			in.operands = append(in.operands, body.operand())
		}
	}
	in.rest = body
	return in
}

func (in instruction) isDeclaration() bool { return strings.HasPrefix(in.name, "dcl_") }

func (r *reader) operand() operand {
	token := r.word()
	o := operand{kind: token >> 12 & 0xff, selection: "none"}
	switch mode := token >> 2 & 3; {
	case token&3 == 1:
		o.selection, o.components = "one", 1
	case token&3 == 0:
	case mode == 0:
		o.selection, o.components = "mask", token>>4&0xf
	case mode == 1:
		o.selection = "swizzle"
		for lane := range 4 {
			o.components |= 1 << (token >> (4 + 2*lane) & 3)
		}
	default:
		o.selection, o.components = "select", 1<<(token>>4&3)
	}
	if token>>31 != 0 {
		o.modifier = r.word() >> 6
	}
	switch {
	case o.kind == immediate && o.selection == "one":
		r.take(1)
	case o.kind == immediate || o.kind == immediate64:
		r.take(4)
	}
	for i := range token >> 20 & 3 {
		how, index := token>>(22+3*i)&7, uint32(0)
		if how != 2 {
			index = r.word()
		}
		if how >= 2 {
			o.relative = append(o.relative, r.operand())
		}
		o.indices, o.indexing = append(o.indices, index), o.indexing+"c?r+????"[how:how+1]
	}
	return o
}
