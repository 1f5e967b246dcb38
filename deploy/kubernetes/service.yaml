# Headless, so that a client of dns:///starcert:50051 sees every pod and takes them in turn.
apiVersion: v1
kind: Service
metadata:
  name: starcert
spec:
  clusterIP: None
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
