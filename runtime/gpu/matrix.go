package gpu

// Identity2 returns the 2x2 identity matrix.
func Identity2() Mat2 { return Mat2{{1, 0}, {0, 1}} }

// Identity3 returns the 3x3 identity matrix.
func Identity3() Mat3 { return Mat3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} }

// Identity4 returns the 4x4 identity matrix.
func Identity4() Mat4 { return Mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}} }

// Mat3 returns the upper left of m: an affine transform without its translation.
func (m Mat4) Mat3() Mat3 { return Mat3{m[0].XYZ(), m[1].XYZ(), m[2].XYZ()} }

// Mat4 returns the affine transform that applies m and does not translate.
func (m Mat3) Mat4() Mat4 { return Mat4{m[0].Extend(0), m[1].Extend(0), m[2].Extend(0), {0, 0, 0, 1}} }

// Determinant returns the determinant of m.
func (m Mat2) Determinant() float32 { return m[0].X*m[1].Y - m[1].X*m[0].Y }

// Determinant returns the determinant of m.
func (m Mat3) Determinant() float32 { return m[0].Dot(m[1].Cross(m[2])) }

// Determinant returns the determinant of m.
func (m Mat4) Determinant() float32 {
	s, u := minors(m[0], m[1])
	t, v := minors(m[2], m[3])
	return s.Dot(v) + t.Dot(u)
}

// minors returns the six 2x2 determinants of two columns: those without the last row, and those with it.
func minors(a, b Vec4) (upper, lower Vec3) {
	return a.XYZ().Cross(b.XYZ()), a.XYZ().Scale(b.W).Sub(b.XYZ().Scale(a.W))
}

// Inverse returns the inverse of m, whose determinant must not be zero.
func (m Mat2) Inverse() Mat2 {
	return Mat2{{m[1].Y, -m[0].Y}, {-m[1].X, m[0].X}}.Scale(1 / m.Determinant())
}

// Inverse returns the inverse of m, whose determinant must not be zero.
func (m Mat3) Inverse() Mat3 {
	cofactors := Mat3{m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])}
	return cofactors.Scale(1 / m[0].Dot(cofactors[0])).Transpose()
}

// Inverse returns the inverse of m, whose determinant must not be zero.
func (m Mat4) Inverse() Mat4 {
	s, u := minors(m[0], m[1])
	t, v := minors(m[2], m[3])
	cofactors := Mat4{cofactor(m[1], t, v), cofactor(m[0], t, v).Neg(), cofactor(m[3], s, u), cofactor(m[2], s, u).Neg()}
	return cofactors.Scale(1 / (s.Dot(v) + t.Dot(u))).Transpose()
}

// cofactor returns the vector normal to c and to the two columns whose minors are given.
func cofactor(c Vec4, upper, lower Vec3) Vec4 {
	return c.XYZ().Cross(lower).Add(upper.Scale(c.W)).Extend(-c.XYZ().Dot(upper))
}

// Translate returns the transform that moves points by v.
func Translate(v Vec3) Mat4 { return Mat4{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, v.Extend(1)} }

// Scaling returns the transform that stretches each axis by v's component.
func Scaling(v Vec3) Mat4 { return Mat3{{v.X, 0, 0}, {0, v.Y, 0}, {0, 0, v.Z}}.Mat4() }

// Rotate2 returns the matrix that turns the plane by angle radians, from +X towards +Y.
func Rotate2(angle float32) Mat2 {
	sin, cos := Sin(angle), Cos(angle)
	return Mat2{{cos, sin}, {-sin, cos}}
}

// Rotate returns a turn of angle radians about axis, counter-clockwise when the
// axis points at the viewer. The axis may have any length but zero.
func Rotate(axis Vec3, angle float32) Mat4 {
	a := axis.Normalize()
	c, s := Cos(angle), a.Scale(Sin(angle))
	return a.Outer(a.Scale(1 - c)).Add(Mat3{{c, s.Z, -s.Y}, {-s.Z, c, s.X}, {s.Y, -s.X, c}}).Mat4()
}

// LookAt returns a right-handed view transform: it moves eye to the origin, target onto -Z, and up toward +Y.
func LookAt(eye, target, up Vec3) Mat4 {
	z := eye.Sub(target).Normalize()
	x := up.Cross(z).Normalize()
	r := Mat3{x, z.Cross(x), z}.Transpose()
	return Mat4{r[0].Extend(0), r[1].Extend(0), r[2].Extend(0), r.MulVec(eye).Neg().Extend(1)}
}

// Perspective returns a projection that looks down -Z, with a vertical field of view of fovY
// radians and an aspect of width over height. Depth is 0 at the distance near and 1 at far.
func Perspective(fovY, aspect, near, far float32) Mat4 {
	f, z := 1/Tan(fovY/2), far/(near-far)
	return Mat4{{f / aspect, 0, 0, 0}, {0, f, 0, 0}, {0, 0, z, -1}, {0, 0, z * near, 0}}
}

// Ortho returns a parallel projection that looks down -Z. Depth is 0 at the distance near and 1 at far.
func Ortho(left, right, bottom, top, near, far float32) Mat4 {
	x, y, z := 1/(right-left), 1/(top-bottom), 1/(near-far)
	return Mat4{{2 * x, 0, 0, 0}, {0, 2 * y, 0, 0}, {0, 0, z, 0}, {-(right + left) * x, -(top + bottom) * y, near * z, 1}}
}
