// A mistake in the header costs neither the body nor the next function.
func.func @first(%x: tensor<2x3xf32> %y: tensor<1x3xf32>) -> tensor<?x?xf32> {
//> error[syntax]: expected `,` or `)` after an argument, found `%y`
  %a = tosa.add %x, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
  //> %a: [2, 3]
  return %a : tensor<?x?xf32>
}
func.func @unclosed(%x: tensor<2xf32>) -> tensor<2xf32> {
//> error[syntax]: this `{` is never closed
  return %x : tensor<2xf32>
func.func @last(%x: tensor<5xf32>) -> tensor<?xf32> {
  %a = tosa.abs %x : (tensor<5xf32>) -> tensor<?xf32>
  //> %a: [5]
  return %a : tensor<?xf32>
}
