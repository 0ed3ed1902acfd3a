// Two weights want different channel counts.
func.func @main(%x: tensor<1x4x?xf32> {shapewright.shape = "1, 4, C"}, %v: tensor<1x64x8xf32>, %w: tensor<1x32x8xf32>) -> tensor<?x?x?xf32> {
//> %x: [1, 4, C] = [1, 4, 64]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %a = tosa.matmul %x, %v, %zp, %zp : (tensor<1x4x?xf32>, tensor<1x64x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %a: [1, 4, 8]
  %b = tosa.matmul %x, %w, %zp, %zp : (tensor<1x4x?xf32>, tensor<1x32x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %b: [1, 4, 8]
  //> error[matmul.inner]: `%b` needs C = 32, but `%a` needs C = 64
  return %b : tensor<?x?x?xf32>
}
//> requires: C = 64 (from %a)
