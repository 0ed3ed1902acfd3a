// Only types change, and not one that another dialect depends on. Comments and encodings stay.
// options: --format mlir
func.func @main(%x: tensor<2x3xf32>) -> (tensor<?x?xf32, "e"> {my.name = "out"}) {
  %kept = tosa.abs %x : (tensor<2x3xf32>) -> tensor<?x?xf32>  // tensor<?x?xf32>
  //> %kept: [2, 3]
  my.print %kept : tensor<?x?xf32>
  %y = tosa.exp %kept : (tensor<?x?xf32>) -> tensor<?x?xf32, "e">
  //> %y: [2, 3]
  return %y : tensor<?x?xf32, "e">
}
//> // Only types change, and not one that another dialect depends on. Comments and encodings stay.
//> // options: --format mlir
//> func.func @main(%x: tensor<2x3xf32>) -> (tensor<2x3xf32, "e"> {my.name = "out"}) {
//>   %kept = tosa.abs %x : (tensor<2x3xf32>) -> tensor<?x?xf32>  // tensor<?x?xf32>
//>   my.print %kept : tensor<?x?xf32>
//>   %y = tosa.exp %kept : (tensor<?x?xf32>) -> tensor<2x3xf32, "e">
//>   return %y : tensor<2x3xf32, "e">
//> }
