// A type that must match a callee's stays as general as the callee's.
// options: --format mlir
func.func @double(%v: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = tosa.concat %v, %v {axis = 0 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %d: [2 * v_0, v_1]
  return %d : tensor<?x?xf32>
}
func.func @main(%a: tensor<2x3xf32>, %b: tensor<?x5xf32> {shapewright.shape = "N, 5"}) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %p = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  //> %p: [2, 3]
  %q = tensor.cast %b : tensor<?x5xf32> to tensor<?x?xf32>
  //> %q: [N, 5]
  %r = call @double(%p) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %r: [4, 3]
  %s = call @double(%q) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %s: [2 * N, 5]
  %t = tosa.abs %r : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %t: [4, 3]
  return %t, %s : tensor<?x?xf32>, tensor<?x?xf32>
}
//> // A type that must match a callee's stays as general as the callee's.
//> // options: --format mlir
//> func.func @double(%v: tensor<?x?xf32>) -> tensor<?x?xf32> {
//>   %d = tosa.concat %v, %v {axis = 0 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
//>   return %d : tensor<?x?xf32>
//> }
//> func.func @main(%a: tensor<2x3xf32>, %b: tensor<?x5xf32> {shapewright.shape = "N, 5"}) -> (tensor<4x3xf32>, tensor<?x?xf32>) {
//>   %p = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
//>   %q = tensor.cast %b : tensor<?x5xf32> to tensor<?x?xf32>
//>   %r = call @double(%p) : (tensor<?x?xf32>) -> tensor<?x?xf32>
//>   %s = call @double(%q) : (tensor<?x?xf32>) -> tensor<?x?xf32>
//>   %t = tosa.abs %r : (tensor<?x?xf32>) -> tensor<4x3xf32>
//>   return %t, %s : tensor<4x3xf32>, tensor<?x?xf32>
//> }
