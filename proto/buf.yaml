version: v2
lint:
  use:
    - STANDARD
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
    - COMMENT_ENUM
  except:
    # The folder is the Python package of the stubs.
    - PACKAGE_DIRECTORY_MATCH
  # The service is called Certifier.
  service_suffix: Certifier
breaking:
  use:
    - FILE
