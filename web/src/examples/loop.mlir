// A recurrent cell that runs ten times. Open the loop on the canvas to see and edit its regions.
func.func @recur(
    %start: tensor<1x?x32xf32> {shapewright.shape = "1, N, 32"}
) -> tensor<1x?x32xf32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %loop:2 = tosa.while_loop (%step = %zero, %state = %start)
      : (tensor<i32>, tensor<1x?x32xf32>) -> (tensor<i32>, tensor<1x?x32xf32>) {
    %limit = "tosa.const"() {values = dense<10> : tensor<i32>} : () -> tensor<i32>
    %again = tosa.greater %limit, %step : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %again : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %h: tensor<1x?x32xf32>):
    %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
    %w = "tosa.const"() {values = dense<0.1> : tensor<1x32x32xf32>} : () -> tensor<1x32x32xf32>
    %mixed = tosa.matmul %h, %w, %zp, %zp
        : (tensor<1x?x32xf32>, tensor<1x32x32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x32xf32>
    %new = tosa.tanh %mixed : (tensor<1x?x32xf32>) -> tensor<1x?x32xf32>
    tosa.yield %next, %new : tensor<i32>, tensor<1x?x32xf32>
  }
  return %loop#1 : tensor<1x?x32xf32>
}
