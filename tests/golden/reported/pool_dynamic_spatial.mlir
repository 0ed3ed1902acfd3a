// Written for LLVM 22. Fault seen in other tools: dynamic dim unsupported.
// answer: tensor<?x?x?x12xf32>
func.func @main(%x: tensor<?x?x?x12xf32>) -> tensor<*xf32> {
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>} : (tensor<?x?x?x12xf32>) -> tensor<*xf32>
  //> %pooled: [x_0, x_1/2, x_2/2, 12]
  return %pooled : tensor<*xf32>
}
//> requires: x_1 = 2k (from %pooled)
//> requires: x_2 = 2k (from %pooled)
