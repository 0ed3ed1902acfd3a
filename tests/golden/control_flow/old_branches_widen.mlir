// Before it, the result is what they share.
// options: --llvm 19
func.func @main(%c: tensor<i1>, %a: tensor<?x3xf32> {shapewright.shape = "N, 3"}, %b: tensor<4x3xf32>) -> tensor<?x?xf32> {
  %r = tosa.cond_if %c -> (tensor<?x?xf32>) {
  //> %r: [?, 3]
    %inner = tosa.cond_if %c -> (tensor<?x?xf32>) {
    //> %inner: [N, 3]
      tosa.yield %a : tensor<?x3xf32>
    } else {
      tosa.yield %a : tensor<?x3xf32>
    }
    tosa.yield %inner : tensor<?x?xf32>
  } else {
    tosa.yield %b : tensor<4x3xf32>
  }
  return %r : tensor<?x?xf32>
}
