// LLVM 19 rounds down.
// options: --llvm 19
func.func @main(%x: tensor<1x5x5x3xf32>) -> tensor<?x?x?x?xf32> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x5x5x3xf32>) -> tensor<?x?x?x?xf32>
  //> %y: [1, 2, 2, 3]
  return %y : tensor<?x?x?x?xf32>
}
