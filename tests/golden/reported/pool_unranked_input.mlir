// Written for LLVM 22. Fault seen in other tools: crash on unranked tensor.
// answer: tensor<?x?x?x?xf32>
func.func @main(%x: tensor<*xf32>) -> tensor<*xf32> {
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  return %pooled : tensor<*xf32>
}
