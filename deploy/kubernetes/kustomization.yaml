# Needs two secrets in its namespace: starcert-tls (kubernetes.io/tls), and starcert-tokens with the key "tokens".
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs: { app.kubernetes.io/name: starcert }
    includeSelectors: true
resources:
  - deployment.yaml
  - service.yaml
  - scaling.yaml
images:
  - name: starcert # point this at your registry
    newTag: 2.0.0
