// Here the later types are right, and the same single error results.
func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x4xf32>
  //> %a: [2, 3]
  //> error[abs.result]: `%a` is declared 2×4, but abs gives 2×3: axis 1 is 3, not 4
  //> fix: declare `%a` as tensor<2x3xf32>
  //> fix: update every type to follow the inputs
  %b = tosa.exp %a : (tensor<2x4xf32>) -> tensor<?x?xf32>
  //> %b: [2, 3]
  %c = tosa.add %b, %x : (tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  //> %c: [2, 3]
  return %c : tensor<2x3xf32>
}
