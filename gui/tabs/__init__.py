"""The five tabs. They never import each other."""
