// A U-Net with four poolings and skip connections: H and W must be multiples of 16.
func.func @unet(
    %image: tensor<1x?x?x3xf32> {shapewright.shape = "1, H, W, 3"}
) -> tensor<1x?x?x1xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>

  // Down, level 1.
  %enc1_w = "tosa.const"() {values = dense<0.1> : tensor<16x3x3x3xf32>} : () -> tensor<16x3x3x3xf32>
  %enc1_b = "tosa.const"() {values = dense<0.0> : tensor<16xf32>} : () -> tensor<16xf32>
  %enc1 = tosa.conv2d %image, %enc1_w, %enc1_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x3xf32>, tensor<16x3x3x3xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x16xf32>
  %pool1 = tosa.max_pool2d %enc1
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x16xf32>) -> tensor<1x?x?x16xf32>

  // Down, level 2.
  %enc2_w = "tosa.const"() {values = dense<0.1> : tensor<32x3x3x16xf32>} : () -> tensor<32x3x3x16xf32>
  %enc2_b = "tosa.const"() {values = dense<0.0> : tensor<32xf32>} : () -> tensor<32xf32>
  %enc2 = tosa.conv2d %pool1, %enc2_w, %enc2_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x16xf32>, tensor<32x3x3x16xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x32xf32>
  %pool2 = tosa.max_pool2d %enc2
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x32xf32>) -> tensor<1x?x?x32xf32>

  // Down, level 3.
  %enc3_w = "tosa.const"() {values = dense<0.1> : tensor<64x3x3x32xf32>} : () -> tensor<64x3x3x32xf32>
  %enc3_b = "tosa.const"() {values = dense<0.0> : tensor<64xf32>} : () -> tensor<64xf32>
  %enc3 = tosa.conv2d %pool2, %enc3_w, %enc3_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x32xf32>, tensor<64x3x3x32xf32>, tensor<64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x64xf32>
  %pool3 = tosa.max_pool2d %enc3
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x64xf32>) -> tensor<1x?x?x64xf32>

  // Down, level 4.
  %enc4_w = "tosa.const"() {values = dense<0.1> : tensor<128x3x3x64xf32>} : () -> tensor<128x3x3x64xf32>
  %enc4_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %enc4 = tosa.conv2d %pool3, %enc4_w, %enc4_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x64xf32>, tensor<128x3x3x64xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x128xf32>
  %pool4 = tosa.max_pool2d %enc4
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x128xf32>) -> tensor<1x?x?x128xf32>

  // The bottleneck.
  %middle_w = "tosa.const"() {values = dense<0.1> : tensor<256x3x3x128xf32>} : () -> tensor<256x3x3x128xf32>
  %middle_b = "tosa.const"() {values = dense<0.0> : tensor<256xf32>} : () -> tensor<256xf32>
  %middle = tosa.conv2d %pool4, %middle_w, %middle_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x128xf32>, tensor<256x3x3x128xf32>, tensor<256xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x256xf32>

  // Up, level 4.
  %up4_w = "tosa.const"() {values = dense<0.1> : tensor<128x2x2x256xf32>} : () -> tensor<128x2x2x256xf32>
  %up4_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %up4 = tosa.transpose_conv2d %middle, %up4_w, %up4_b, %zp, %zp
      {stride = array<i64: 2, 2>, out_pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
      : (tensor<1x?x?x256xf32>, tensor<128x2x2x256xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x128xf32>
  %skip4 = tosa.concat %up4, %enc4 {axis = 3 : i32}
      : (tensor<1x?x?x128xf32>, tensor<1x?x?x128xf32>) -> tensor<1x?x?x256xf32>
  %dec4_w = "tosa.const"() {values = dense<0.1> : tensor<128x3x3x256xf32>} : () -> tensor<128x3x3x256xf32>
  %dec4_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %dec4 = tosa.conv2d %skip4, %dec4_w, %dec4_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x256xf32>, tensor<128x3x3x256xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x128xf32>

  // Up, level 3.
  %up3_w = "tosa.const"() {values = dense<0.1> : tensor<64x2x2x128xf32>} : () -> tensor<64x2x2x128xf32>
  %up3_b = "tosa.const"() {values = dense<0.0> : tensor<64xf32>} : () -> tensor<64xf32>
  %up3 = tosa.transpose_conv2d %dec4, %up3_w, %up3_b, %zp, %zp
      {stride = array<i64: 2, 2>, out_pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
      : (tensor<1x?x?x128xf32>, tensor<64x2x2x128xf32>, tensor<64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x64xf32>
  %skip3 = tosa.concat %up3, %enc3 {axis = 3 : i32}
      : (tensor<1x?x?x64xf32>, tensor<1x?x?x64xf32>) -> tensor<1x?x?x128xf32>
  %dec3_w = "tosa.const"() {values = dense<0.1> : tensor<64x3x3x128xf32>} : () -> tensor<64x3x3x128xf32>
  %dec3_b = "tosa.const"() {values = dense<0.0> : tensor<64xf32>} : () -> tensor<64xf32>
  %dec3 = tosa.conv2d %skip3, %dec3_w, %dec3_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x128xf32>, tensor<64x3x3x128xf32>, tensor<64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x64xf32>

  // Up, level 2.
  %up2_w = "tosa.const"() {values = dense<0.1> : tensor<32x2x2x64xf32>} : () -> tensor<32x2x2x64xf32>
  %up2_b = "tosa.const"() {values = dense<0.0> : tensor<32xf32>} : () -> tensor<32xf32>
  %up2 = tosa.transpose_conv2d %dec3, %up2_w, %up2_b, %zp, %zp
      {stride = array<i64: 2, 2>, out_pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
      : (tensor<1x?x?x64xf32>, tensor<32x2x2x64xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x32xf32>
  %skip2 = tosa.concat %up2, %enc2 {axis = 3 : i32}
      : (tensor<1x?x?x32xf32>, tensor<1x?x?x32xf32>) -> tensor<1x?x?x64xf32>
  %dec2_w = "tosa.const"() {values = dense<0.1> : tensor<32x3x3x64xf32>} : () -> tensor<32x3x3x64xf32>
  %dec2_b = "tosa.const"() {values = dense<0.0> : tensor<32xf32>} : () -> tensor<32xf32>
  %dec2 = tosa.conv2d %skip2, %dec2_w, %dec2_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x64xf32>, tensor<32x3x3x64xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x32xf32>

  // Up, level 1.
  %up1_w = "tosa.const"() {values = dense<0.1> : tensor<16x2x2x32xf32>} : () -> tensor<16x2x2x32xf32>
  %up1_b = "tosa.const"() {values = dense<0.0> : tensor<16xf32>} : () -> tensor<16xf32>
  %up1 = tosa.transpose_conv2d %dec2, %up1_w, %up1_b, %zp, %zp
      {stride = array<i64: 2, 2>, out_pad = array<i64: 0, 0, 0, 0>, acc_type = f32}
      : (tensor<1x?x?x32xf32>, tensor<16x2x2x32xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x16xf32>
  %skip1 = tosa.concat %up1, %enc1 {axis = 3 : i32}
      : (tensor<1x?x?x16xf32>, tensor<1x?x?x16xf32>) -> tensor<1x?x?x32xf32>
  %dec1_w = "tosa.const"() {values = dense<0.1> : tensor<16x3x3x32xf32>} : () -> tensor<16x3x3x32xf32>
  %dec1_b = "tosa.const"() {values = dense<0.0> : tensor<16xf32>} : () -> tensor<16xf32>
  %dec1 = tosa.conv2d %skip1, %dec1_w, %dec1_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x32xf32>, tensor<16x3x3x32xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x16xf32>

  // One score per pixel.
  %mask_w = "tosa.const"() {values = dense<0.1> : tensor<1x1x1x16xf32>} : () -> tensor<1x1x1x16xf32>
  %mask_b = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %mask = tosa.conv2d %dec1, %mask_w, %mask_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x16xf32>, tensor<1x1x1x16xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %mask : tensor<1x?x?x1xf32>
}
