// The casts pass the shape on, but their own types cannot be rewritten.
// options: --input %x=5,4 --format mlir
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x4xi8> {
//> %x: [5, 4]
  %0 = quant.qcast %x : tensor<1x4xf32> to tensor<1x4x!quant.uniform<i8:f32, 0.5>>
  //> %0: [5, 4]
  %1 = quant.scast %0 : tensor<1x4x!quant.uniform<i8:f32, 0.5>> to tensor<1x4xi8>
  //> %1: [5, 4]
  %2 = tosa.bitwise_not %1 : (tensor<1x4xi8>) -> tensor<1x4xi8>
  //> %2: [5, 4]
  return %2 : tensor<1x4xi8>
}
//> // The casts pass the shape on, but their own types cannot be rewritten.
//> // options: --input %x=5,4 --format mlir
//> func.func @main(%x: tensor<1x4xf32>) -> tensor<1x4xi8> {
//>   %0 = quant.qcast %x : tensor<1x4xf32> to tensor<1x4x!quant.uniform<i8:f32, 0.5>>
//>   %1 = quant.scast %0 : tensor<1x4x!quant.uniform<i8:f32, 0.5>> to tensor<1x4xi8>
//>   %2 = tosa.bitwise_not %1 : (tensor<1x4xi8>) -> tensor<1x4xi8>
//>   return %2 : tensor<1x4xi8>
//> }
