// The uses still repeat the old type.
func.func @main(%x: tensor<4x3xf32>) -> tensor<2x3xf32> {
  %a = tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  //> %a: [2, 3]
  //> error[abs.operand_type]: `%x` is defined as tensor<4x3xf32>, but its type here is tensor<2x3xf32>
  //> fix: update every type to follow the inputs
  %b = tosa.add %a, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  //> %b: [2, 3]
  return %b : tensor<2x3xf32>
}
