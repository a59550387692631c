"""종합소득세. It is not computed: a sole proprietor gets only the day on which the return is due."""
