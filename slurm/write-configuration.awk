# Prints the file named by `file`, slurm.conf or gres.conf, from the rows that read-hosts.awk prints.

function least(old, new) { return old == "" || new < old ? new : old }

function join_partition(partition) {
  members[partition] = members[partition] (members[partition] ? "," : "") $2
  memory_per_cpu[partition] = least(memory_per_cpu[partition], int($5 / $3))
}

function print_partition(partition, settings) {
  if (!members[partition]) return
  printf "PartitionName=%s Nodes=%s DefMemPerCPU=%d%s\n", partition, members[partition], memory_per_cpu[partition], settings
}

$1 == "control" { control = $2 }

$1 == "nodes" {
  size = split($4, shape, "x") == 3 ? " Sockets=" shape[1] " CoresPerSocket=" shape[2] " ThreadsPerCore=" shape[3] : ""
  nodes = nodes "NodeName=" $2 " CPUs=" $3 size " RealMemory=" $5 ($6 ? " Gres=gpu:" $6 : "") "\n"
  join_partition($6 ? "gpu" : "cpu")
  if ($6) cards = cards "NodeName=" $2 " Name=gpu File=/dev/nvidia" ($6 > 1 ? "[0-" $6 - 1 "]" : 0) "\n"
  if ($6 && policy == "lend" && $3 > $6 * kept) {
    join_partition("spare")
    lent = least(lent, $3 - $6 * kept)
  }
}

END {
  if (policy == "lend" && !lent) {
    print program ": error: no GPU node has more than " kept " CPUs for each GPU, so there are none to lend. " \
          "Lower --cpus-per-gpu, or give --gpu-nodes exclusive" >"/dev/stderr"
    exit 1
  }
  print "# Written by Alhena's slurm/configure. Every host needs the same copy."
  if (file == "gres.conf") {
    printf "%s", cards
    exit
  }
  print "ClusterName=" name
  print "SlurmctldHost=" control
  print "SlurmUser=" user
  print "StateSaveLocation=/var/spool/slurmctld"
  print "SlurmdSpoolDir=/var/spool/slurmd"
  print "ReturnToService=1"
  print ""
  print "MpiDefault=pmix"
  print "ProctrackType=proctrack/linuxproc"
  print "TaskPlugin=task/affinity"
  print "SelectType=select/cons_tres"
  print "SelectTypeParameters=CR_Core_Memory"
  if (cards) print "GresTypes=gpu"
  print ""
  print nodes
  print_partition("cpu", " Default=YES")
  print_partition("gpu", members["cpu"] ? "" : " Default=YES")
  if (lent) print "# These jobs leave some of each GPU node's CPUs and memory alone, and wait behind those of gpu."
  print_partition("spare", " MaxMemPerCPU=" memory_per_cpu["spare"] " MaxCPUsPerNode=" lent " PriorityTier=0")
}
