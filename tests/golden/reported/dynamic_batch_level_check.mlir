// Written for LLVM 22. Fault seen in other tools: dynamic batch rejected by validation.
// answer: tensor<?x7x7x4xf32>
func.func @main(%x: tensor<?x7x7x4xf32>, %mean: tensor<1x1x1x4xf32>) -> tensor<?x?x?x?xf32> {
  %centred = tosa.sub %x, %mean : (tensor<?x7x7x4xf32>, tensor<1x1x1x4xf32>) -> tensor<?x?x?x?xf32>
  //> %centred: [x_0, 7, 7, 4]
  return %centred : tensor<?x?x?x?xf32>
}
