struct PushConstants {
    Scale: u32,
}

@id(0) override Twice: bool = false;
@group(0) @binding(2) var<uniform> push: PushConstants;
@group(0) @binding(0) var<uniform> Bias: u32;
@group(0) @binding(1) var<storage, read> Items: array<u32>;
@group(1) @binding(0) var<storage, read_write> Groups: array<u32>;
@group(1) @binding(1) var<storage, read_write> Count: atomic<u32>;
var<workgroup> Tile: array<u32, 4>;

@compute @workgroup_size(4, 1, 1)
fn Sum(
    @builtin(global_invocation_id) global_id: vec3u,
    @builtin(workgroup_id) group_id: vec3u,
    @builtin(local_invocation_index) local_index: u32) {
    let i = i32(global_id.x);
    if (i < i32(arrayLength(&Items) / 2u)) {
        let t1 = global_id.x * 2u;
        let t2 = Items[t1 + 1u];
        if (((t2 >> 16u) & 255u) == 0u) {
            Tile[local_index] = Items[t1] * (t2 & 0xffffu);
            atomicAdd(&Count, 1u);
        }
    }
    storageBarrier();
    workgroupBarrier();
    if (local_index == 0u) {
        var total = (Tile[0] + Tile[1] + Tile[2] + Tile[3]) * push.Scale + Bias;
        if (Twice) {
            total *= 2u;
        }
        if (group_id.x < arrayLength(&Groups)) {
            Groups[group_id.x] = total;
        }
    }
}
