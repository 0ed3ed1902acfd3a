// Before LLVM 19 exporters mixed element types, which leaves the shapes as they are.
func.func @main(%x: tensor<2xf32>, %n: tensor<1xi64>) -> tensor<?xf32> {
  %y = "tosa.mul"(%x, %n) {shift = 0 : i32} : (tensor<2xf32>, tensor<1xi64>) -> tensor<?xf32>
  //> %y: [2]
  //> warning[mul.element]: element types differ: `%n` has i64, but `%x` has f32
  return %y : tensor<?xf32>
}
