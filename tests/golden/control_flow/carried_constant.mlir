// A constant that the loop carries is not constant in its body.
func.func @main(%x: tensor<2x3xf32>, %go: tensor<i1>) -> tensor<2xi32> {
  %first = "tosa.const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = tosa.while_loop (%perms = %first) : (tensor<2xi32>) -> tensor<2xi32> {
  //> %r: [2]
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%perms: tensor<2xi32>):
    %t = tosa.transpose %x, %perms : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    //> %t: [?, ?]
    %next = tosa.reverse %perms {axis = 0 : i32} : (tensor<2xi32>) -> tensor<2xi32>
    //> %next: [2]
    tosa.yield %next : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
