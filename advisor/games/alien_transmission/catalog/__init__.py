"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""
