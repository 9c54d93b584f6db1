package refute;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Prints the outline of a Java source; engine/fix/outline.h has the format.
 *
 * <p>Usage: JavaOutline FILE
 */
public final class JavaOutline extends TreePathScanner<Void, Integer> {
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final String source;
  private final int[] byteOffsets;
  private final StringBuilder lines = new StringBuilder();

  private JavaOutline(Trees trees, CompilationUnitTree unit) throws IOException {
    this.trees = trees;
    this.unit = unit;
    source = unit.getSourceFile().getCharContent(true).toString();
    byteOffsets = new int[source.length() + 1];
    for (int at = 0; at < source.length(); at++) {
      char letter = source.charAt(at);
      int bytes = letter < 0x80 ? 1 : letter < 0x800 || Character.isSurrogate(letter) ? 2 : 3;
      byteOffsets[at + 1] = byteOffsets[at] + bytes;
    }
  }

  static String of(String file) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    JavacTask task =
        (JavacTask)
            compiler.getTask(
                null, files, ignored -> {}, List.of("-proc:none"), null, files.getJavaFileObjects(file));
    CompilationUnitTree unit = task.parse().iterator().next();
    task.analyze();
    JavaOutline outline = new JavaOutline(Trees.instance(task), unit);
    outline.scan(new TreePath(unit), 1);
    return outline.lines.toString();
  }

  @Override
  public Void scan(Tree tree, Integer depth) {
    if (tree == null || endOf(tree) < 0) {
      return null; // The compiler has added it.
    }
    TreePath path = new TreePath(getCurrentPath(), tree);
    String kind = kindOf(path);
    if (kind == null) {
      return null;
    }
    print(depth, kind, beginOf(tree), endOf(tree), flagsOf(path), typeOf(path));
    if (tree instanceof VariableTree) {
      printVariable((VariableTree) tree, depth + 1, typeOf(path));
    }
    super.scan(tree, depth + 1);
    if (tree instanceof MemberSelectTree) {
      int length = ((MemberSelectTree) tree).getIdentifier().length();
      print(depth + 1, "word", endOf(tree) - length, endOf(tree), "", "");
    }
    return null;
  }

  /** Null for what is no code, such as a type. */
  private String kindOf(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    switch (tree.getKind().name()) {
      case "IMPORT": case "PACKAGE": case "MODIFIERS": case "TYPE_PARAMETER":
      case "PRIMITIVE_TYPE": case "ARRAY_TYPE": case "PARAMETERIZED_TYPE":
        return null;
      case "INT_LITERAL": case "LONG_LITERAL": case "FLOAT_LITERAL": case "DOUBLE_LITERAL":
        return "number";
      case "STRING_LITERAL": case "CHAR_LITERAL":
        return "text";
      case "BOOLEAN_LITERAL":
        return "word";
      case "IDENTIFIER":
        Element named = trees.getElement(path);
        return named instanceof VariableElement ? "name" : "word";
      case "MEMBER_SELECT":
        return "member";
      case "METHOD_INVOCATION":
        return "call";
      case "ARRAY_ACCESS":
        return "index";
      case "PARENTHESIZED":
        return "group";
      case "TYPE_CAST":
        return "unary";
      case "EXPRESSION_STATEMENT":
        boolean callsConstructor = tree.toString().matches("(?s)(super|this)\\(.*");
        return callsConstructor || source.charAt(endOf(tree) - 1) != ';' ? "other" : "statement";
      case "VARIABLE":
        return "declaration";
      case "IF":
        return "branch";
      case "FOR_LOOP": case "ENHANCED_FOR_LOOP": case "WHILE_LOOP": case "DO_WHILE_LOOP":
        return parent.getKind() == Tree.Kind.LABELED_STATEMENT ? "other" : "loop";
      case "RETURN": case "BREAK": case "CONTINUE":
        return "jump";
      case "BLOCK":
        boolean isConstructor = parent instanceof MethodTree && ((MethodTree) parent).getReturnType() == null;
        return isConstructor ? "other" : "block";
      case "METHOD":
        return "function";
      default:
        return operationKindOf(tree);
    }
  }

  private static String operationKindOf(Tree tree) {
    if (tree instanceof AssignmentTree || tree instanceof CompoundAssignmentTree) {
      return "assign";
    }
    if (tree instanceof BinaryTree) {
      return "binary";
    }
    if (tree instanceof UnaryTree) {
      return "unary";
    }
    return tree instanceof ExpressionTree ? "expression" : "other";
  }

  private String flagsOf(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    TreePath above = parent.getKind() == Tree.Kind.PARENTHESIZED ? path.getParentPath() : path;
    String flags = "";
    if (tree.getKind() != Tree.Kind.PARENTHESIZED
        && conditionOf(above.getParentPath().getLeaf()) == above.getLeaf()) {
      flags += "c";
    }
    if (parent.getKind() == Tree.Kind.CASE && tree instanceof ExpressionTree) {
      flags += "k";
    }
    boolean isScope =
        tree instanceof StatementTree && !(tree instanceof VariableTree)
            || tree instanceof MethodTree
            || tree.getKind() == Tree.Kind.LAMBDA_EXPRESSION;
    return flags + (isScope ? "s" : "");
  }

  private static Tree conditionOf(Tree tree) {
    switch (tree.getKind()) {
      case IF:
        return ((IfTree) tree).getCondition();
      case WHILE_LOOP:
        return ((WhileLoopTree) tree).getCondition();
      case DO_WHILE_LOOP:
        return ((DoWhileLoopTree) tree).getCondition();
      case FOR_LOOP:
        return ((ForLoopTree) tree).getCondition();
      case CONDITIONAL_EXPRESSION:
        return ((ConditionalExpressionTree) tree).getCondition();
      default:
        return null;
    }
  }

  private String typeOf(TreePath path) {
    TypeMirror type = trees.getTypeMirror(path);
    String name = type == null || path.getLeaf() instanceof MethodTree ? "" : type.toString();
    switch (name.replace("java.lang.", "")) {
      case "int": case "short": case "byte": case "Integer":
        return "int";
      case "long": case "Long":
        return "long";
      case "float": case "double": case "Double":
        return "real";
      case "boolean": case "Boolean":
        return "bool";
      case "void":
        return "";
      default:
        return name;
    }
  }

  /** The tree does not say where a variable's name is. It is the last before the value. */
  private void printVariable(VariableTree variable, int depth, String type) {
    Tree value = variable.getInitializer();
    Matcher name =
        Pattern.compile("\\b" + Pattern.quote(variable.getName().toString()) + "\\b")
            .matcher(source)
            .region(beginOf(variable), value == null || endOf(value) < 0 ? endOf(variable) : beginOf(value));
    name.results()
        .reduce((first, second) -> second)
        .ifPresent(found -> print(depth, "variable", found.start(), found.end(), "d", type));
  }

  private int beginOf(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  private int endOf(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  private void print(int depth, String kind, int begin, int end, String flags, String type) {
    lines.append(depth).append(' ').append(kind).append(' ').append(byteOffsets[begin]).append(' ');
    lines.append(byteOffsets[end]).append(' ').append(flags.isEmpty() ? "-" : flags).append(' ');
    lines.append(type).append('\n');
  }
}
