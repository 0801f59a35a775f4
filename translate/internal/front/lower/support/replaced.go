package support

// BoolToUint8 is what the Go compiler makes of boolToUint8 in crypto/internal/constanttime.
func BoolToUint8(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
