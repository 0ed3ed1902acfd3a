// An operator, an attribute and a value, each misspelt.
func.func @main(%image: tensor<1x4x4x3xf32>) -> tensor<?x?x?x?xf32> {
  %a = tosa.sigmod %image : (tensor<1x4x4x3xf32>) -> tensor<?x?x?x?xf32>
  //> %a: [?, ?, ?, ?]
  //> error[unknown-operator]: `tosa.sigmod` is not a TOSA operator in any release
  //> fix: write `tosa.sigmoid`
  %b = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  //> %b: [?, ?, ?, ?]
  //> error[max_pool2d.attribute]: max_pool2d has no attribute `strides`, and lacks `stride`
  //> fix: write `stride`
  %c = tosa.abs %imgae : (tensor<1x4x4x3xf32>) -> tensor<?x?x?x?xf32>
  //> %c: [?, ?, ?, ?]
  //> error[undefined-value]: `%imgae` is not defined here
  //> fix: write `%image`
  %d = tosa.reduce_sum %image {axis = -1 : i32} : (tensor<1x4x4x3xf32>) -> tensor<?x?x?x?xf32>
  //> %d: [?, ?, ?, ?]
  //> error[reduce_sum.axis]: axis -1 is out of range for `%image`, which has rank 4 (1×4×4×3)
  //> fix: count from the front: axis 3
  return %c : tensor<?x?x?x?xf32>
}
