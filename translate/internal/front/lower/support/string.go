package support

// These serve Go's operators, and stand in for the assembly behind packages bytes and strings.

type text interface{ string | []byte }

func compare[T text](x, y T) int {
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return int(bit(x[i] > y[i]))*2 - 1
		}
	}
	return min(max(len(x)-len(y), -1), 1)
}

func indexByte[T text](s T, c byte) int {
	for i := range len(s) {
		if s[i] == c {
			return i
		}
	}
	return -1
}

func index[T text](s, part T) int {
	for i := 0; i <= len(s)-len(part); i++ {
		if compare(s[i:i+len(part)], part) == 0 {
			return i
		}
	}
	return -1
}

func count[T text](s T, c byte) (n int) {
	for i := range len(s) {
		n += int(bit(s[i] == c))
	}
	return n
}

func CompareStrings(x, y string) int       { return compare(x, y) }
func CompareBytes(x, y []byte) int         { return compare(x, y) }
func EqualStrings(x, y string) bool        { return len(x) == len(y) && compare(x, y) == 0 }
func EqualBytes(x, y []byte) bool          { return len(x) == len(y) && compare(x, y) == 0 }
func IndexByteString(s string, c byte) int { return indexByte(s, c) }
func IndexByte(s []byte, c byte) int       { return indexByte(s, c) }
func IndexString(s, part string) int       { return index(s, part) }
func IndexBytes(s, part []byte) int        { return index(s, part) }
func CountString(s string, c byte) int     { return count(s, c) }
func CountBytes(s []byte, c byte) int      { return count(s, c) }

// DecodeRune decodes the UTF-8 at s[i] as range does.
func DecodeRune(s string, i int) (r rune, size int) {
	const invalid = 0xfffd
	if i >= len(s) {
		return invalid, 1
	}
	r = rune(s[i])
	var least rune
	switch {
	case r < 0x80:
		return r, 1
	case r < 0xc0 || r >= 0xf8:
		return invalid, 1
	case r < 0xe0:
		r, size, least = r&0x1f, 2, 0x80
	case r < 0xf0:
		r, size, least = r&0x0f, 3, 0x800
	default:
		r, size, least = r&0x07, 4, 0x10000
	}
	for j := i + 1; j < i+size; j++ {
		if j >= len(s) || s[j]&0xc0 != 0x80 {
			return invalid, 1
		}
		r = r<<6 | rune(s[j]&0x3f)
	}
	if r < least || r > 0x10ffff || 0xd800 <= r && r <= 0xdfff {
		return invalid, 1
	}
	return r, size
}
