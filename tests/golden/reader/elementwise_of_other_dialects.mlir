// An elementwise operator of the arith dialect keeps its operand's shape.
func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %0 = tosa.abs %x : (tensor<2x3xf32>) -> tensor<?x?xf32>
  //> %0: [2, 3]
  %1 = arith.addf %0, %0 : tensor<?x?xf32>
  //> %1: [2, 3]
  return %1 : tensor<?x?xf32>
}
