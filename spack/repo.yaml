repo:
  namespace: alhena
