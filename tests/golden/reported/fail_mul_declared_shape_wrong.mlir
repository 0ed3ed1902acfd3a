// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: mul result declared 3x9 but the operands broadcast to 3x4
// cause: %scaled mentions declared 9 4
func.func @main(%a: tensor<3x4xf32>, %b: tensor<1x4xf32>) -> tensor<?x?xf32> {
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %scaled = tosa.mul %a, %b, %shift : (tensor<3x4xf32>, tensor<1x4xf32>, tensor<1xi8>) -> tensor<3x9xf32>
  //> %scaled: [3, 4]
  //> error[mul.result]: `%scaled` is declared 3×9, but mul gives 3×4: axis 1 is 4, not 9
  //> fix: declare `%scaled` as tensor<3x4xf32>
  //> fix: update every type to follow the inputs
  %result = tosa.abs %scaled : (tensor<3x9xf32>) -> tensor<?x?xf32>
  //> %result: [3, 4]
  return %result : tensor<?x?xf32>
}
