// The names of a replaced input are replaced too.
// options: --input %x=M,4 --input %y=3,4 --format mlir
func.func @main(%x: tensor<?x4xf32> {shapewright.shape = "N, 4"}, %y: tensor<?x4xf32> {shapewright.shape = "N, 4"}) -> tensor<?x4xf32> {
//> %y: [3, 4]
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  //> %0: [M + 3, 4]
  return %0 : tensor<?x4xf32>
}
//> // The names of a replaced input are replaced too.
//> // options: --input %x=M,4 --input %y=3,4 --format mlir
//> func.func @main(%x: tensor<?x4xf32> {shapewright.shape = "M, 4"}, %y: tensor<3x4xf32> {shapewright.shape = "3, 4"}) -> tensor<?x4xf32> {
//>   %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<?x4xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
//>   return %0 : tensor<?x4xf32>
//> }
