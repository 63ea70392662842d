"""The words in which admins and the model are told what happened."""
