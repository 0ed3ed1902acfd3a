// A callee's types hold for any caller, so the input takes what both share.
// options: --input %x=5,4 --format mlir
func.func private @f(%a: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = tosa.abs %a : (tensor<1x4xf32>) -> tensor<1x4xf32>
  //> %0: [1, 4]
  return %0 : tensor<1x4xf32>
}
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
//> %x: [5, 4]
  %0 = call @f(%x) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  //> %0: [5, 4]
  return %0 : tensor<1x4xf32>
}
//> // A callee's types hold for any caller, so the input takes what both share.
//> // options: --input %x=5,4 --format mlir
//> func.func private @f(%a: tensor<?x4xf32>) -> tensor<?x4xf32> {
//>   %0 = tosa.abs %a : (tensor<?x4xf32>) -> tensor<?x4xf32>
//>   return %0 : tensor<?x4xf32>
//> }
//> func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
//>   %0 = call @f(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
//>   return %0 : tensor<?x4xf32>
//> }
