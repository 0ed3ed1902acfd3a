// Written for LLVM 22. Fault seen in other tools: crash on unranked tensor.
// answer: tensor<?x?x?x?xf32>
func.func @main(%x: tensor<*xf32>) -> tensor<*xf32> {
//> %x: [x_0, x_1, x_2, x_3]
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  //> %pooled: [x_0, x_1/2, x_2/2, x_3]
  return %pooled : tensor<*xf32>
}
//> requires: x_1 = 2k (from %pooled)
//> requires: x_2 = 2k (from %pooled)
