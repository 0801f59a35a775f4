#ifndef __HLSL_VERSION // turn off what FXC gets wrong
#pragma warning(disable : 3564)
#pragma ruledisable "use flow control and logical conditions to tighten ranges"
#pragma ruledisable "binary expression with negative symmetry reduction"
#pragma ruledisable "Conservative correctness checking"
#pragma ruledisable "(a & n) << m : if( known_bfi_bitmask(a,n,m) ) -> bfi(bfi_bitwidth(a,n,m), m, n, 0i)"
#pragma ruledisable "(a & n) << m : if( known_bfi_bitmask(n,a,m) ) -> bfi(bfi_bitwidth(n,a,m), m, a, 0i)"
#pragma ruledisable "(a << m) & n : if( known_bfi_bitmask_postshift(n,a,m) ) -> bfi(bfi_bitwidth_postshift(n,a,m), m, a, 0i)"
#pragma ruledisable "(a & n) >> m : if( known_ubfe_bitmask(a,n,m) ) -> ubfe(ubfe_bitwidth(a,n,m), m, n)"
#pragma ruledisable "(a & n) >> m : if( known_ubfe_bitmask(n,a,m) ) -> ubfe(bitwidth(n,a,m), m, a)"
#pragma ruledisable "(a >> m) & n : if( high_bit_clear(a & n) && known_ubfe_bitmask_nomaskshift(a,n,m) ) -> ubfe(ubfe_bitwidth_nomaskshift(a,n,m), m, n)"
#pragma ruledisable "(a >> m) & n : if( known_ubfe_bitmask_nomaskshift(a,n,m) ) -> ubfe(ubfe_bitwidth_nomaskshift(a,n,m), m, n)"
#pragma ruledisable "ubfe(w, o, a) >> s -> ubfe(w, o + s, a)"
#endif

#ifndef SPEC_Twice
#define SPEC_Twice 0u
#endif

int word_count(ByteAddressBuffer words) {
    uint bytes;
    words.GetDimensions(bytes);
    return int(bytes / 4u);
}

int rw_word_count(RWByteAddressBuffer words) {
    uint bytes;
    words.GetDimensions(bytes);
    return int(bytes / 4u);
}

struct PushConstants {
    uint Scale;
};

cbuffer push_buffer : register(b2) {
    PushConstants push;
};

cbuffer Bias_buffer : register(b0) {
    uint Bias;
};

static const bool Twice = SPEC_Twice != 0u;
ByteAddressBuffer Items : register(t1);
RWByteAddressBuffer Groups : register(u0, space1);
RWByteAddressBuffer Count : register(u1, space1);
groupshared uint Tile[4];

[numthreads(4, 1, 1)]
void main(
    uint3 global_id : SV_DispatchThreadID,
    uint3 group_id : SV_GroupID,
    uint local_index : SV_GroupIndex) {
    Tile[local_index] = 0u;
    AllMemoryBarrierWithGroupSync();
    int i = int(global_id.x);
    if (i < int(uint(word_count(Items)) / 2u)) {
        uint t1 = Items.Load(global_id.x * 8u + 4u);
        if (((t1 >> 16u) & 255u) == 0u) {
            Tile[local_index] = Items.Load(global_id.x * 8u) * (t1 & 0xffffu);
            Count.InterlockedAdd(0, 1u);
        }
    }
    AllMemoryBarrierWithGroupSync();
    if (local_index == 0u) {
        uint total = (Tile[0] + Tile[1] + Tile[2] + Tile[3]) * push.Scale + Bias;
        if (Twice) {
            total *= 2u;
        }
        if (group_id.x < uint(rw_word_count(Groups))) {
            Groups.Store(group_id.x * 4u, total);
        }
    }
}
