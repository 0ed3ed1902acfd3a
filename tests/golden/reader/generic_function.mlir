// A whole module in the generic form, with the function's attributes after its body.
"builtin.module"() ({
  "func.func"() ({
  ^bb0(%arg0: tensor<?x3xf32>):
    %0 = "tosa.abs"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
    //> %0: [N, 3]
    %1 = "func.call"(%0) {callee = @outside} : (tensor<*xf32>) -> tensor<7xf32>
    //> %1: [7]
    %2 = "tosa.exp"(%0) : (tensor<*xf32>) -> tensor<*xf32>
    //> %2: [N, 3]
    "func.return"(%2) : (tensor<*xf32>) -> ()
  }) {arg_attrs = [{shapewright.shape = "N, 3"}], function_type = (tensor<?x3xf32>) -> tensor<*xf32>, sym_name = "main"} : () -> ()
  "func.func"() ({
  }) {function_type = (tensor<*xf32>) -> tensor<7xf32>, sym_name = "outside", sym_visibility = "private"} : () -> ()
}) : () -> ()
