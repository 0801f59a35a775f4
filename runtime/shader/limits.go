package shader

// MaxInvocationsPerAxis is the most invocations that a dispatch may have along one axis: its workgroups times their size.
// The code counts on that, to compute with their numbers in 32 bits.
const MaxInvocationsPerAxis = 1 << 28
