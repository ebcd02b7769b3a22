import protobuf from "protobufjs";

/** The fields of an ONNX file that the default model uses. */
const ONNX = protobuf.parse(`
  message Model { optional int32 irVersion = 1; optional Graph graph = 7; repeated bytes opsets = 8; }
  message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor weights = 5;
    repeated bytes inputs = 11; repeated bytes outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4;
    repeated bytes attributes = 5; }
  message Tensor { repeated int32 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Attribute { optional string name = 1; optional int32 int = 3; repeated int32 ints = 8; optional int32 type = 20; }
`).root;
const [INT, INTS] = [2, 7];
/** How many rows of a weight matrix onnxruntime multiplies in one pass. */
const PASS_ROWS = 256;

interface GraphNode {
  op: string;
  inputs: string[];
  outputs: string[];
  attributes?: Uint8Array[];
}

interface Model {
  graph: { nodes: GraphNode[]; weights: { name: string; dims: number[] }[] };
}

/**
 * The model with each product by a tall matrix written as a sum of one-pass products. V8 can widen onnxruntime's
 * first pass to 256 bits, but not the later ones. The same numbers are added in the same order, so no bit changes.
 */
export function withNarrowProducts(file: Uint8Array): Uint8Array {
  const type = ONNX.lookupType("Model");
  const model = type.decode(file) as protobuf.Message & Model;
  const rowsOf = new Map(model.graph.weights.map(({ name, dims }) => [name, dims[0]]));
  model.graph.nodes = model.graph.nodes.flatMap((node) => {
    const rows = node.op === "MatMul" ? (rowsOf.get(node.inputs[1] ?? "") ?? 0) : 0;
    return rows > PASS_ROWS ? inPasses(node, rows) : node;
  });
  return type.encode(model).finish();
}

function inPasses({ inputs, outputs }: GraphNode, rows: number): GraphNode[] {
  const sizes = Array.from({ length: Math.ceil(rows / PASS_ROWS) }, (_, pass) =>
    Math.min(PASS_ROWS, rows - pass * PASS_ROWS),
  );
  const part = (of: string, pass: number): string => `${outputs[0]}/${of}${pass}`;
  const parts = (of: string): string[] => sizes.map((_, pass) => part(of, pass));
  const split = (input: string[], axis: number, into: string): GraphNode => ({
    op: "Split",
    inputs: input,
    outputs: parts(into),
    attributes: [
      { name: "axis", type: INT, int: axis },
      { name: "split", type: INTS, ints: sizes },
    ].map((attribute) => ONNX.lookupType("Attribute").encode(attribute).finish()),
  });
  return [
    split(inputs.slice(0, 1), 2, "tokens"),
    split(inputs.slice(1), 0, "weights"),
    ...sizes.map((_, pass) => ({
      op: "MatMul",
      inputs: [part("tokens", pass), part("weights", pass)],
      outputs: [part("product", pass)],
    })),
    { op: "Sum", inputs: parts("product"), outputs },
  ];
}
