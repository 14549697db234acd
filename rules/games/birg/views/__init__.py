"""What each seat may see of a BIRG table, as frozen values for the templates."""
