// Each syntax error costs one operator, and the rest keep their shapes.
func.func @main(%x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %a = tosa.abs %x : (tensor<2x3xf32> -> tensor<2x3xf32>
  //> %a: [2, 3]
  //> error[syntax]: expected `)` after the list of types, found `->`
  %b = tosa.add %x,
  //> %b: [2, 3]
  //> error[syntax]: expected `:` before the operator's type, found the end of the operation
  %c = tosa.reduce_sum %x {axis = 1 : i32 : (tensor<2x3xf32>) -> tensor<?x?xf32>
  //> %c: [?, ?]
  //> error[syntax]: expected `,` or `}` after an attribute, found `:`
  %d = tosa.exp %x : (tensor<2x3xf32>) -> tensor<Nx3xf32>
  //> %d: ?
  //> error[syntax]: `Nx3xf32` is not a type; an extent is a number or `?`, and names go in the argument's `shapewright.shape` attribute
  %e = tosa.add %a, %b : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  //> %e: [2, 3]
  stray words
  //> error[syntax]: expected an operation, found `stray`
  %f = tosa.tanh %x : (tensor<2x3xf32>) -> tensor<?x?xf32>
  //> %f: [2, 3]
  return %f : tensor<?x?xf32>
}
