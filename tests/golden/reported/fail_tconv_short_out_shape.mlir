// Written for LLVM 19. Fault seen in other tools: crash on invalid graph.
// answer: error: transpose_conv2d out_shape has 1 entry but needs 4
// cause: %upsampled mentions out_shape 1 4
func.func @main(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %bias: tensor<5xf32>) -> tensor<?x?x?x?xf32> {
  %upsampled = tosa.transpose_conv2d %x, %w, %bias {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: -1>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<?x?x?x?xf32>
  //> %upsampled: [1, 8, 8, 5]
  //> error[transpose_conv2d.out_shape]: `out_shape` has 1 entry, but transpose_conv2d needs 4
  return %upsampled : tensor<?x?x?x?xf32>
}
