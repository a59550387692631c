"""The books as RDF, and the SHACL shapes that judge them."""
