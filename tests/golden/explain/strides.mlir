// Each step shows its formula with the numbers.
// options: --set H=225 --explain %c2 --format table
func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N, H, W, 3"}) -> tensor<?x?x?x?xf32> {
//> %x: [N, H, W, 3] = [N, 225, W, 3]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %w = "tosa.const"() {values = dense<0.5> : tensor<3x3x3x3xf32>} : () -> tensor<3x3x3x3xf32>
  %b = "tosa.const"() {values = dense<0.5> : tensor<3xf32>} : () -> tensor<3xf32>
  %c1 = tosa.conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<?x?x?x3xf32>, tensor<3x3x3x3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %c1: [N, (H + 1)/2, (W + 1)/2, 3] = [N, 113, (W + 1)/2, 3]
  %c2 = tosa.conv2d %c1, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<?x?x?x?xf32>, tensor<3x3x3x3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %c2: [N, (H + 3)/4, (W + 3)/4, 3] = [N, 57, (W + 3)/4, 3]
  return %c2 : tensor<?x?x?x?xf32>
}
//> requires: H = 4k + 1 (from %c1, %c2)
//> requires: W = 4k + 1 (from %c1, %c2)
//> explain %c2[0]:
//>   %x[0] = N, input: an input
//>   %c1[0] = N, copied: the same as axis 0 of `%x`
//>   %c2[0] = N, copied: the same as axis 0 of `%c1`
//> explain %c2[1]:
//>   %x[1] = H = 225, input: an input
//>   %c1[1] = (H+1)/2 = 113, computed: (height + padding - kernel) / stride + 1 = (225 + 2 - 3) / 2 + 1
//>   %c2[1] = (H+3)/4 = 57, computed: (height + padding - kernel) / stride + 1 = (113 + 2 - 3) / 2 + 1
//> explain %c2[2]:
//>   %x[2] = W, input: an input
//>   %c1[2] = (W+1)/2, computed: (width + padding - kernel) / stride + 1 = (W + 2 - 3) / 2 + 1
//>   %c2[2] = (W+3)/4, computed: (width + padding - kernel) / stride + 1 = ((W+1)/2 + 2 - 3) / 2 + 1
//> explain %c2[3]:
//>   %w[0] = 3, constant: given by the literal
//>   %c2[3] = 3, copied: the same as axis 0 of `%w`
//> strides.mlir: fits LLVM 21 and 22, read as 22; needs pro_fp
//>
//> %c2 in @main is N×(H+3)/4×(W+3)/4×3 = N×57×(W+3)/4×3
//>
//>   axis 0: N
//>     line 3  %x[0]                N  an input
//>     line 9  %c2[0]  tosa.conv2d  N  unchanged through 2 operators
//>
//>   axis 1: (H+3)/4 = 57
//>     line 3  %x[1]                H = 225        an input
//>     line 7  %c1[1]  tosa.conv2d  (H+1)/2 = 113  (height + padding - kernel) / stride + 1 = (225 + 2 - 3) / 2 + 1
//>     line 9  %c2[1]  tosa.conv2d  (H+3)/4 = 57   (height + padding - kernel) / stride + 1 = (113 + 2 - 3) / 2 + 1
//>
//>   axis 2: (W+3)/4
//>     line 3  %x[2]                W        an input
//>     line 7  %c1[2]  tosa.conv2d  (W+1)/2  (width + padding - kernel) / stride + 1 = (W + 2 - 3) / 2 + 1
//>     line 9  %c2[2]  tosa.conv2d  (W+3)/4  (width + padding - kernel) / stride + 1 = ((W+1)/2 + 2 - 3) / 2 + 1
//>
//>   axis 3: 3
//>     line 5  %w[0]   tosa.const   3  given by the literal
//>     line 9  %c2[3]  tosa.conv2d  3  the same as axis 0 of `%w`
//>
//> no errors
