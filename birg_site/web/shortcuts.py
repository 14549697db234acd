"""Django's template language, with a short way through its commonest cases.

Django finds each attribute by first failing to find an item, and asks of every string whether it
is a date, a number or lazy. Whatever is not plain still goes Django's way.
"""

from html import escape
from typing import Any

from django.template import base
from django.utils.safestring import SafeString


class _Variable(base.Variable):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._name, *self._steps = path.split(".")

    def resolve(self, context: Any) -> Any:
        for scope in reversed(context.dicts):
            if self._name in scope:
                value = scope[self._name]
                break
        else:
            raise base.VariableDoesNotExist("There is no %s.", (self._name,))
        try:
            for step in self._steps:
                if type(value) is dict:
                    value = value[step]
                elif callable(value) or hasattr(value, "__getitem__"):
                    break
                else:
                    value = getattr(value, step)
            else:
                if not callable(value):
                    return value
        except Exception:
            pass  # Django knows which failures are silent
        return super().resolve(context)


class _Output(base.VariableNode):
    def render(self, context: Any) -> str:
        value = self.filter_expression.resolve(context)
        kind = type(value)
        if kind is str and context.autoescape:
            return escape(value)
        if kind is SafeString or (kind is int and -1000 < value < 1000):
            return str(value)
        return base.render_value_in_context(value, context)


class _Parser(base.Parser):
    def compile_filter(self, token: str) -> base.FilterExpression:
        expression = super().compile_filter(token)
        found = expression.var
        if isinstance(found, base.Variable) and found.lookups and not found.translate:
            expression.var = _Variable(str(found))
        return expression

    def extend_nodelist(self, nodelist: base.NodeList, node: base.Node, token: base.Token) -> None:
        if type(node) is base.VariableNode:
            node = _Output(node.filter_expression)
        super().extend_nodelist(nodelist, node, token)


class Template(base.Template):
    def compile_nodelist(self) -> base.NodeList:
        tokens, engine = base.Lexer(self.source).tokenize(), self.engine
        parser = _Parser(tokens, engine.template_libraries, engine.template_builtins, self.origin)
        return parser.parse()
