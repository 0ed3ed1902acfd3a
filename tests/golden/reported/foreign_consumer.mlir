// Written for LLVM 22. Fault seen in other tools: missing inference.
// answer: tensor<3x6xf32>, tensor<3x6xf32>
func.func @main(%x: tensor<3x6xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %inner = tosa.exp %x : (tensor<3x6xf32>) -> tensor<?x?xf32>
  //> %inner: [3, 6]
  %foreign = tensor.cast %inner : tensor<?x?xf32> to tensor<*xf32>
  //> %foreign: [3, 6]
  %outer = tosa.abs %inner : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %outer: [3, 6]
  return %inner, %outer : tensor<?x?xf32>, tensor<?x?xf32>
}
