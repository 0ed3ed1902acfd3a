// `out_shape` repeats the result's shape, and follows it.
// options: --input %x=1,6,4,1 --format mlir
func.func @main(%x: tensor<1x4x4x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x8x8x1xf32> {
//> %x: [1, 6, 4, 1]
  %0 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0,0,0,0>, stride = array<i64: 2,2>, out_shape = array<i64: 1,8,8,1>} : (tensor<1x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x8x8x1xf32>
  //> %0: [1, 12, 8, 1]
  return %0 : tensor<1x8x8x1xf32>
}
//> // `out_shape` repeats the result's shape, and follows it.
//> // options: --input %x=1,6,4,1 --format mlir
//> func.func @main(%x: tensor<1x6x4x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x12x8x1xf32> {
//>   %0 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0,0,0,0>, stride = array<i64: 2,2>, out_shape = array<i64: 1, 12, 8, 1>} : (tensor<1x6x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x12x8x1xf32>
//>   return %0 : tensor<1x12x8x1xf32>
//> }
