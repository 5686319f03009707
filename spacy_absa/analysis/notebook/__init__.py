"""Pictures of a Doc for a notebook."""

from .views import show_aspects, show_tree

__all__ = ["show_aspects", "show_tree"]
