// A function that declares a result must return one.
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  //> %y: [2]
}
//> error[return.missing]: `@main` does not end with `return`
