// Broadcasting N with M does not make them equal, and doing it again adds nothing.
func.func @main(%a: tensor<?x?xf32> {shapewright.shape = "N, C"}, %b: tensor<?x5xf32> {shapewright.shape = "M, 5"}) -> tensor<?x?xf32> {
  %sum = tosa.add %a, %b : (tensor<?x?xf32>, tensor<?x5xf32>) -> tensor<?x?xf32>
  //> %sum: [max(N, M), 5]
  %again = tosa.sub %sum, %a : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %again: [max(N, M), 5]
  return %again : tensor<?x?xf32>
}
//> requires: N = M or one of them is 1 (from %sum, %again)
//> requires: C = 5 or C = 1 (from %sum, %again)
