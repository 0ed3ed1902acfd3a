// The operators of the TOSA 1.1 draft, spelled as their neighbours in LLVM 22 are.
func.func @main(%image: tensor<2x8x12x3xf32>, %a: tensor<2x5x64xf32>, %b: tensor<1x7x64xf32>, %at: tensor<2x4xi32>, %data: tensor<2x8x8x64xf8E4M3FN>, %scale: tensor<2x8x8x2xf8E8M0FNU>) -> tensor<?x?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %two = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %none = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %max = tosa.max_pool2d_adaptive %image, %two, %two, %none : (tensor<2x8x12x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<?x?x?x?xf32>
  //> %max: [2, 4, 6, 3]
  %mean = tosa.avg_pool2d_adaptive %image, %zp, %zp, %two, %one, %none {acc_type = f32} : (tensor<2x8x12x3xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<?x?x?x?xf32>
  //> %mean: [2, 7, 11, 3]
  %product = tosa.matmul_t %a, %b, %zp, %zp : (tensor<2x5x64xf32>, tensor<1x7x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %product: [2, 5, 7]
  %three = "tosa.const"() {values = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %rows = tosa.row_gather %a, %at, %three : (tensor<2x5x64xf32>, tensor<2x4xi32>, tensor<1xi32>) -> tensor<?x?x?xf32>
  //> %rows: [2, 12, 64]
  %conv = tosa.conv2d_block_scaled %data, %scale, %data, %scale, %zp, %none, %one, %one {block_size = BLOCK_SIZE_32} : (tensor<2x8x8x64xf8E4M3FN>, tensor<2x8x8x2xf8E8M0FNU>, tensor<2x8x8x64xf8E4M3FN>, tensor<2x8x8x2xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %conv: [2, 1, 1, 2]
  %flat = tosa.const_shape {values = dense<[2, 64, 64]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r:2 = tosa.reshape_block_scaled %data, %scale, %flat {block_size = BLOCK_SIZE_32} : (tensor<2x8x8x64xf8E4M3FN>, tensor<2x8x8x2xf8E8M0FNU>, !tosa.shape<3>) -> (tensor<?x?x?xf8E4M3FN>, tensor<?x?x?xf8E8M0FNU>)
  //> %r#0: [2, 64, 64]
  //> %r#1: [2, 64, 2]
  %g:2 = tosa.row_gather_block_scaled %r#0, %r#1, %at, %three {block_size = BLOCK_SIZE_32} : (tensor<?x?x?xf8E4M3FN>, tensor<?x?x?xf8E8M0FNU>, tensor<2x4xi32>, tensor<1xi32>) -> (tensor<?x?x?xf8E4M3FN>, tensor<?x?x?xf8E8M0FNU>)
  //> %g#0: [2, 12, 64]
  //> %g#1: [2, 12, 2]
  tosa.assert_equal_shape %two, %one {allow_broadcast = true} : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  return %max : tensor<?x?x?x?xf32>
}
