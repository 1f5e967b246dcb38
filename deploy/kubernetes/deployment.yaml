apiVersion: apps/v1
kind: Deployment
metadata:
  name: starcert
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      # The links of a service called starcert would set STARCERT_* variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: starcert
          image: starcert
          env:
            # The count of cores that a container sees is its node's, not its limit.
            - { name: STARCERT_WORKERS, value: "2" }
            - { name: STARCERT_WORKER_MEMORY, value: "1024" }
            - { name: STARCERT_DRAIN, value: "50" }
            - { name: STARCERT_TLS_CERT, value: /secrets/tls/tls.crt }
            - { name: STARCERT_TLS_KEY, value: /secrets/tls/tls.key }
            - { name: STARCERT_TOKEN_FILE, value: /secrets/tokens/tokens }
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: health, containerPort: 50052 }
            - { name: metrics, containerPort: 9464 }
          # Kubernetes' gRPC probes can't speak TLS, hence the port of their own.
          startupProbe:
            grpc: { port: 50052 }
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            grpc: { port: 50052 }
            periodSeconds: 5
          livenessProbe:
            grpc: { port: 50052 }
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 5
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] } # until clients have stopped choosing this pod
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { cpu: "3", memory: 3Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: tls, mountPath: /secrets/tls, readOnly: true }
            - { name: tokens, mountPath: /secrets/tokens, readOnly: true }
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 1Gi } }
        - { name: tls, secret: { secretName: starcert-tls } }
        - { name: tokens, secret: { secretName: starcert-tokens } }
