// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: rfft2d width 12 is not a power of two
// cause: %real mentions width 12 power
func.func @main(%x: tensor<2x8x12xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %real, %imag = tosa.rfft2d %x : (tensor<2x8x12xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  //> %real: [2, 8, 7]
  //> %imag: [2, 8, 7]
  //> error[rfft2d.power_of_two]: the width of `%x` is 12, which is not a power of two
  return %real, %imag : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}
